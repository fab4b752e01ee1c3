<scene version="3.0.0">
  <bsdf type="dielectric" id="subject">
    <string name="int_ior" value="water"/>
    <rgb name="specular_transmittance" value="0.9, 0.8, 0.6"/>
    <rgb name="specular_reflectance" value="0.7, 0.9, 1"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
