<scene>
  <walker x="20" y="200"/>
  <fireflies x="60" y="200" dx="80" count="4"/>
  <jar x="240" y="200"/>
</scene>
