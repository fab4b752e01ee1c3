<scene version="3.0.0">
  <bsdf type="roughconductor" id="subject">
    <rgb name="eta" value="0.2, 0.9, 1.1"/>
    <rgb name="k" value="3.9, 2.4, 2.1"/>
    <float name="alpha_u" value="0.1"/>
    <float name="alpha_v" value="0.4"/>
    <rgb name="specular_reflectance" value="0.9, 0.9, 0.7"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
