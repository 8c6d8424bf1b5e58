<scene gravity="600">
  <entity y="80" body.type="static" body.size="400 20" shape.size="400 20" shape.color="#485"/>
  <entity name="ball" body.size="16" body.bounce="0.7" shape.form="circle" camera.zoom="2" action.name="jump"
          sound.path="coin.wav" sound.autoplay="false">
    <entity y="-20" text.value="Press space" text.size="8"/>
  </entity>
</scene>
