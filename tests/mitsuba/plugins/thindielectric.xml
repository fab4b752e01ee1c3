<scene version="3.0.0">
  <bsdf type="thindielectric" id="subject">
    <float name="int_ior" value="2"/>
    <rgb name="specular_transmittance" value="0.6, 0.9, 0.8"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
