<scene version="3.0.0">
  <bsdf type="diffuse" id="subject">
    <texture name="reflectance" type="bitmap">
      <string name="filename" value="parts/colors.png"/>
    </texture>
  </bsdf>
</scene>
