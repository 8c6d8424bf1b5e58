<scene>
  <sky name="sky" sky.hour="17.5" sky.clouds="0.3"/>
  <bloom bloom.threshold="0.88"/>
  <fog y="380" fog.color="#e8a0b070" fog.depth="160"/>
  <terrain name="ridge" y="350" terrain.width="64" terrain.seed="4" terrain.amplitude="90" terrain.step="8"/>
  <spawner of="pot" terrain="ridge" spawner.w="64" count="3" spacing="5" scales="0.16 0.32" seed="1"/>
</scene>
