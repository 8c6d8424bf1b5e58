<scene gravity="600">
  <rigid x="160" y="170" size="320 20" rigid.type="static"/>
  <rigid name="seat" x="220" y="60" rigid.radius="8" tint="#fc4"/>
  <joint x="160" y="20" joint.type="rope" joint.a="seat"/>
  <rigid x="120" y="160" rigid.points="-20 0 20 0 0 -70" rigid.density="0.2"/>
</scene>
