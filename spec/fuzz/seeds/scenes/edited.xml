<scene background="#203" gravity="10" score="3" sort_by_y="world">
  <stove name="big" x="80" y="60" heat.value="5" heat.level="high" tags="hot iron">
    <pot y="-12" litres="3" marks="4 5" full="true"
         label="soup" layer="ground"/>
  </stove>
  <stove x="160" heat.source="big" heat.label="b" heat.on="false" sprite="infinite_sheet.png"/>
  <entity components="heat transform" angle="1" scale="2" tint="#f00" body.size="4 4"/>
</scene>
====
<scene gravity="20">
  <stove name="big" x="81" heat.level="low"><pot y="-2"/><pot name="lid"/></stove>
  <stove x="160" heat.source="lid"/>
  <entity vx="3"/>
</scene>
