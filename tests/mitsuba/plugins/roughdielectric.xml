<scene version="3.0.0">
  <bsdf type="roughdielectric" id="subject">
    <string name="distribution" value="ggx"/>
    <float name="alpha_u" value="0.15"/>
    <float name="alpha_v" value="0.4"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
