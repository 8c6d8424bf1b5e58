<scene>
  <row kind="coin" count="5" y="40"/>
</scene>
