<scene version="3.0.0">
  <bsdf type="normalmap" id="subject">
    <texture name="normalmap" type="bitmap">
      <string name="filename" value="parts/normals.png"/>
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
