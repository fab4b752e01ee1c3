<scene version="3.0.0">
  <bsdf type="bumpmap" id="subject">
    <float name="scale" value="0.15"/>
    <texture type="bitmap">
      <string name="filename" value="parts/waves.png"/>
      <boolean name="raw" value="true"/>
    </texture>
    <bsdf type="twosided">
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.7, 0.7, 0.7"/>
      </bsdf>
    </bsdf>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
