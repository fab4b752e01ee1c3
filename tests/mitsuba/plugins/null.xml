<scene version="3.0.0">
  <bsdf type="blendbsdf" id="subject">
    <texture name="weight" type="checkerboard">
      <float name="color0" value="0.1"/>
      <float name="color1" value="0.8"/>
    </texture>
    <bsdf type="twosided">
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.1, 0.3, 0.8"/>
      </bsdf>
    </bsdf>
    <bsdf type="null"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
