<map class="Level" orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="8" tileheight="8" backgroundcolor="#102030">
 <properties><property name="door" type="object" value="2"/><property name="note">text</property></properties>
 <tileset firstgid="1" source="input.second"/>
 <group name="all" offsetx="1" opacity="0.5" tintcolor="#ff0000">
  <layer name="csv"><properties><property name="solid" type="bool" value="true"/></properties><data encoding="csv">1,2,0,3</data></layer>
  <layer name="zlib" parallaxx="0.5"><data encoding="base64" compression="zlib">eJxjZGBgYGKAAGYGhgYAAMQAhw==</data></layer>
 </group>
 <layer name="zstd"><data encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAIAAAAAAAAAAwAAgA==</data></layer>
 <layer name="base64"><data encoding="base64">AQAAAAIAAAAAAAAAAwAAgA==</data></layer>
 <layer name="xml"><data><tile gid="1"/><tile/><tile gid="2"/><tile/></data></layer>
 <imagelayer name="sky" repeatx="1"><image source="infinite_single.png" trans="ff00ff"/></imagelayer>
 <imagelayer mode="add"><image trans="0000ff"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAAAgAAAAIAQMAAAD+wSzIAAAAA1BMVEUAAP+KeNJXAAAAC0lEQVQI12NgQAUAABAAAaHFIcEAAAAASUVORK5CYII=</data></image></imagelayer>
 <objectgroup name="things" draworder="topdown">
  <object id="1" type="hero" x="4" y="4" width="4" height="4"><properties>
   <property name="stats" type="class" propertytype="Stats"><properties><property name="hp" type="int" value="3"/></properties></property>
   <property name="friend" type="object" value="2"/><property name="tint" type="color" value="#80ff0000"/>
   <property name="ways" type="list"><item type="file" value="../a.png"/><item type="float" value="0.5"/></property>
  </properties></object>
  <object id="2" template="input.third" x="8" y="8"/>
  <object id="6" gid="2" type="coin"/><object id="3" gid="2" x="0" y="8" rotation="30"/>
  <object id="4" x="1" y="1"><properties><property name="trigger" value="pit"/></properties><polyline points="0,0 4,1 4,8"/></object>
  <object id="5" x="1" y="1" width="20" height="9"><text wrap="1" pixelsize="8" halign="center">Hello</text></object>
 </objectgroup>
</map>
====
<tileset name="tiles" tilewidth="8" tileheight="8" spacing="1" margin="1" objectalignment="center">
 <tileoffset x="1" y="-1"/><grid orientation="isometric" width="8" height="4"/><image source="infinite_sheet.png"/>
 <tile id="0" type="wall"><objectgroup><object x="1" y="1"><polygon points="0,0 6,0 3,2 6,6 0,6"/></object><object width="4" height="3"><ellipse/></object></objectgroup></tile>
 <tile id="1"><properties><property name="one_way" type="bool" value="true"/></properties>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
</tileset>
====
<template><tileset firstgid="1" source="input.second"/><object name="gold" type="coin" gid="3" width="8" height="8"/></template>
====
{"propertyTypes": [
 {"name": "Stats", "type": "class", "useAs": ["property"], "members": [{"name": "hp", "type": "int", "value": 1}, {"name": "ink", "type": "color", "value": "#ff000000"}]},
 {"name": "Side", "type": "enum", "storageType": "string", "values": ["left", "right"], "valuesAsFlags": false},
 {"name": "hero", "type": "class", "useAs": ["object", "tile"], "members": [{"name": "stats", "type": "class", "propertyType": "Stats", "value": {"hp": 2}}, {"name": "side", "type": "string", "propertyType": "Side", "value": "left"}]}]}
