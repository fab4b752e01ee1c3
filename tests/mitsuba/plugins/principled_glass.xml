<scene version="3.0.0">
  <bsdf type="principled" id="subject">
    <rgb name="base_color" value="0.6, 0.9, 0.7"/>
    <float name="roughness" value="0.35"/>
    <float name="spec_trans" value="0.8"/>
    <float name="eta" value="1.4"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
