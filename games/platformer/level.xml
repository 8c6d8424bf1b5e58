<!-- The valley, from west to east. Saving this file changes the running game. -->
<scene gravity="1700">
  <sky name="sky" sky.hour="17.5" sky.horizon="0.62" sky.parallax="0.02" sky.lighting="0.6" sky.clouds="0.3"/>
  <bloom bloom.threshold="0.88" bloom.intensity="0.55"/>
  <fog layer="background" y="380" fog.color="#e8a0b070" fog.depth="160"/>
  <fog layer="world_front" y="405" fog.color="#b8a0e024" fog.depth="90" fog.noise="0.9"/>

  <!-- The distance -->
  <terrain layer="background_far" y="290" terrain.solid="false" terrain.width="2400" terrain.seed="11"
           terrain.amplitude="250" terrain.wavelength="330" terrain.octaves="5" terrain.roughness="0.42" terrain.step="5"
           terrain.top="0" terrain.color="#8a5590" terrain.deep_color="#e08a86" terrain.fade="170"/>
  <terrain name="ridge" layer="background_far" y="350" terrain.solid="false" terrain.width="2400" terrain.seed="4"
           terrain.amplitude="90" terrain.wavelength="300" terrain.top="0" terrain.color="#6b4a86"
           terrain.deep_color="#b86f8a" terrain.fade="130"/>
  <spawner of="far_pine" terrain="ridge" x="1200" spawner.w="2400" count="170" spacing="5" scales="0.16 0.32" seed="1"/>
  <terrain name="woods" layer="background" y="410" terrain.solid="false" terrain.width="5600" terrain.seed="9"
           terrain.amplitude="110" terrain.wavelength="520" terrain.top="0" terrain.color="#3d3268"
           terrain.deep_color="#6a4a80" terrain.fade="200"/>
  <spawner of="near_pine" terrain="woods" x="2800" spawner.w="5600" count="150" spacing="10" scales="0.5 1.2" seed="2"/>

  <!-- The ground: each point is an x and a height -->
  <terrain name="valley" layer="world_front" y="400" terrain.width="12200" terrain.seed="5" terrain.amplitude="30" terrain.wavelength="260"
           terrain.shader="shaders/soil.glsl" terrain.top="11" terrain.top_color="#38805e" terrain.color="#43294a"
           terrain.deep_color="#1a1230" terrain.fade="260"
           terrain.points="0 110, 260 0, 520 0, 900 70, 1200 0, 1560 10, 2050 0, 2300 -10, 3100 -10, 3600 -10, 3790 135,
                           4130 150, 4300 -150, 4830 -170, 4950 145, 5100 150, 5450 10, 5640 -20, 5950 -300, 6200 -340,
                           6430 -25, 6500 -5, 6580 -25, 6800 -380, 7100 -360, 7400 -25, 7620 10, 7950 130, 8250 20,
                           8600 190, 8900 90, 9250 150, 9400 150, 9480 -480, 10520 -480, 10600 150, 11000 160,
                           11260 170, 11340 520, 11800 540, 12200 560"/>
  <boundary x="-20"/>
  <boundary x="12220"/>
  <spawner of="pine" terrain="valley" x="1350" spawner.w="1500" count="6" spacing="130" scales="0.7 1.1" seed="4"/>
  <spawner of="pine" terrain="valley" x="5250" spawner.w="500" count="3" spacing="110" scales="0.8 1.2" seed="5"/>
  <spawner of="pine" terrain="valley" x="8400" spawner.w="1800" count="13" spacing="70" scales="0.9 1.6" seed="6"/>
  <spawner of="bush" terrain="valley" x="2800" spawner.w="5600" count="30" spacing="70" scales="0.7 1.3" max_slope="0.2" seed="7"/>
  <spawner of="bush" terrain="valley" x="9800" spawner.w="4700" count="24" spacing="70" scales="0.7 1.3" max_slope="0.2" seed="8"/>
  <spawner of="rock" terrain="valley" x="6100" spawner.w="12000" count="50" scales="0.5 1.3" max_slope="0.5" spawner.align="true" seed="9"/>
  <spawner of="grass" terrain="valley" x="6100" spawner.w="12200" count="650" scales="0.5 1.1" max_slope="0.8" spawner.align="true" seed="10"/>
  <spawner of="flower" terrain="valley" x="2800" spawner.w="5600" count="60" scales="0.7 1.1" max_slope="0.5" seed="11"/>
  <spawner of="flower" terrain="valley" x="9800" spawner.w="4700" count="50" scales="0.7 1.1" max_slope="0.5" seed="12"/>

  <hero name="hero" x="360"/>
  <follow_camera follow_camera.target="hero" follow_camera.look_ahead="120" follow_camera.slack="120" offset="0 -70"/>

  <!-- The meadow -->
  <tree x="230" scale="1.2"/>
  <sign x="440" says="{move.left} and {move.right} to run, {jump} to jump. Hold it to go higher."/>
  <fireflies x="600" y="355" dx="240" dy="-60" count="4"/>
  <thorns x="1200"/>
  <fireflies x="1120" y="330" dx="160" arc="55"/>
  <sign x="1430" says="{move.down} and {jump} drops through a branch."/>
  <ledge x="1560" y="305"/>
  <ledge x="1700" y="220"/>
  <ledge x="1850" y="140"/>
  <fireflies x="1560" y="265" dx="290" dy="-165"/>
  <fireflies x="1930" y="60" dx="90" dy="90" arc="30"/>
  <beetle x="1780"/>
  <sign x="1990" says="Five fireflies light a lamp."/>
  <lamp x="2100"/>

  <!-- The ruins -->
  <backdrop x="2705" y="325" body.size="30 220"/>
  <backdrop x="2785" y="325" body.size="30 220"/>
  <backdrop x="3250" y="290" body.size="60 260"/>
  <backdrop x="3480" y="270" body.size="60 300"/>
  <stone x="2350" y="365" body.size="280 130" body.slope="up"/>
  <stone x="2590" y="370" body.size="200 140"/>
  <thorns x="2745"/>
  <ledge x="2745" y="215"/>
  <fireflies x="2675" y="160" dx="140" arc="65" count="4"/>
  <fireflies x="2330" y="335" dx="160" dy="-75"/>
  <stone x="2880" y="370" body.size="160 140"/>
  <stone x="3045" y="342" body.size="170 84" body.slope="down"/>
  <stone x="3280" y="414" body.size="640 60"/>
  <sign x="3170" lift="20" says="Crates can be pushed."/>
  <crate x="3320" y="362"/>
  <crate x="3370" y="362"/>
  <stone x="3700" y="345" body.size="200 190"/>
  <fireflies x="3250" y="215" dx="230" arc="20"/>
  <lamp x="3950"/>
  <tree x="4030"/>

  <!-- The gorge -->
  <backdrop x="4680" y="440" body.size="60 320"/>
  <stone x="4160" y="410" body.size="120 330"/>
  <bridge x="4220" y="250"/>
  <stone x="4680" y="267" body.size="80 44"/>
  <stone x="4900" y="420" body.size="120 350"/>
  <fireflies x="4300" y="215" dx="260" arc="-25" count="4"/>
  <fireflies x="4340" y="505" dx="280" dy="15" count="5"/>
  <beetle x="4480"/>
  <mushroom x="4785" height="400"/>
  <fireflies x="4780" y="180" dy="-50" count="2"/>
  <beetle x="5220"/>
  <lamp x="5480"/>

  <!-- The lake -->
  <sign x="5580" says="Dive with {move.down}. Jump at the surface to leap out."/>
  <terrain x="5630" y="443" layer="background_near" terrain.solid="false" terrain.width="1780" terrain.amplitude="0"
           terrain.depth="400" terrain.top="0" terrain.color="#3a6a9a" terrain.deep_color="#12204a" terrain.fade="340"/>
  <water x="6520" y="640" layer="projectile" size="1780 400" water.color="#14508070" water.surface_color="#ffd8c0" water.reflection="0.55"
         water.clarity="130" water.drag="3"/>
  <spawner of="reed" terrain="valley" x="5660" spawner.w="110" count="6" scales="0.7 1.1" seed="13"/>
  <spawner of="reed" terrain="valley" x="7390" spawner.w="110" count="6" scales="0.7 1.1" seed="14"/>
  <spawner of="kelp" terrain="valley" x="6080" spawner.w="440" count="13" scales="0.7 1.5" seed="15"/>
  <spawner of="kelp" terrain="valley" x="6980" spawner.w="500" count="15" scales="0.8 1.7" seed="16"/>
  <emitter x="6520" y="790" emitter.shape="box" emitter.area="1300 20" emitter.rate="7" emitter.life="4 6"
           emitter.speed="40 56" emitter.spread="0.2" emitter.look="disc" emitter.sizes="3 6" emitter.variation="0.5"
           emitter.colors="#cef0 #cef6 #cef6 #cef0" emitter.layer="world_back" emitter.warm_up="5"/>
  <crate x="5860" y="430" rigid.fixed_rotation="true" rigid.density="0.3"/>
  <crate x="6260" y="430" rigid.fixed_rotation="true" rigid.density="0.3"/>
  <fireflies x="5900" y="540" dx="340" arc="-120" count="5"/>
  <fireflies x="5950" y="370" dx="220" arc="30"/>
  <tree x="6505" scale="1.1"/>
  <lift x="6680" y="340">
    <tween field="x" by="380" seconds="3.6" easing="sine_in_out" repeats="forever" yoyo="true"/>
  </lift>
  <ledge x="7200" y="255"/>
  <fireflies x="6780" y="230" dx="420" dy="-20" count="4"/>
  <backdrop x="6870" y="700" body.size="44 220"/>
  <backdrop x="7050" y="700" body.size="44 220"/>
  <stone x="6960" y="600" body.size="280 44"/>
  <fireflies x="6860" y="690" dx="200" count="4"/>
  <lamp x="7620"/>

  <!-- The pine wood -->
  <beetle x="7900" range="130"/>
  <fireflies x="7780" y="290" dx="260" dy="-40" arc="40"/>
  <thorns x="8170"/>
  <mushroom x="8270" height="300"/>
  <fireflies x="8270" y="230" dy="-160"/>
  <ledge x="8420" y="90"/>
  <ledge x="8620" y="20"/>
  <ledge x="8830" y="40"/>
  <fireflies x="8520" y="-20" dx="320" arc="50" count="4"/>
  <beetle x="8600"/>
  <thorns x="8860"/>
  <beetle x="9040" range="80"/>
  <lamp x="9270"/>

  <!-- The chasm -->
  <stone x="9400" y="570" body.size="120 650"/>
  <lift x="9540" y="250">
    <tween field="x" by="220" seconds="2.4" easing="sine_in_out" repeats="forever" yoyo="true"/>
  </lift>
  <stone x="9930" y="570" body.size="100 660"/>
  <lift x="10090" y="260">
    <tween field="y" by="-170" seconds="2.4" easing="sine_in_out" repeats="forever" yoyo="true"/>
  </lift>
  <ledge x="10270" y="120"/>
  <ledge x="10450" y="200"/>
  <stone x="10620" y="570" body.size="120 650"/>
  <chasm x="10000" y="720" body.size="1200 100"/>
  <fireflies x="9600" y="205" dx="330" count="4"/>
  <fireflies x="10090" y="50" dx="115" dy="-70" count="2"/>
  <fireflies x="10330" y="85" dx="120" dy="75" count="2"/>

  <!-- The headland -->
  <tree x="10760"/>
  <beetle x="10900" range="90"/>
  <mushroom x="11120" height="230"/>
  <ledge x="11220" y="30"/>
  <ledge x="11080" y="-55"/>
  <ledge x="11220" y="-130"/>
  <stone x="11340" y="70" body.size="120 400"/>
  <fireflies x="11120" y="120" dy="-220" count="4"/>
  <fireflies x="11220" y="-170" dx="320" arc="25" count="5"/>
  <sign x="11600" says="The lighthouse needs fifteen."/>
  <lighthouse x="11850"/>
</scene>
