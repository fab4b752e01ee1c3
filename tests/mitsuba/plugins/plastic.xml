<scene version="3.0.0">
  <bsdf type="plastic" id="subject">
    <rgb name="diffuse_reflectance" value="0.8, 0.2, 0.1"/>
    <boolean name="nonlinear" value="true"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
