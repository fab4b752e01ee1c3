<scene version="3.0.0">
  <bsdf type="diffuse" id="subject">
    <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
