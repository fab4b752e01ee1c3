<scene version="3.0.0">
  <bsdf type="roughplastic" id="subject">
    <rgb name="diffuse_reflectance" value="0.1, 0.3, 0.8"/>
    <string name="distribution" value="ggx"/>
    <float name="alpha" value="0.2"/>
    <float name="int_ior" value="1.8"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
