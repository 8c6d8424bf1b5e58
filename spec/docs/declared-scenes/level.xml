<scene background="#203">
  <stove name="big" x="80" y="60" heat.value="5" heat.level="high">
    <pot y="-12" litres="3"/>
  </stove>
  <stove x="160" y="60" heat.source="big"/>
</scene>
