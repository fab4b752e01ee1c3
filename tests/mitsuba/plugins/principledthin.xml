<scene version="3.0.0">
  <bsdf type="principledthin" id="subject">
    <rgb name="base_color" value="0.5, 0.8, 0.3"/>
    <float name="roughness" value="0.4"/>
    <float name="spec_trans" value="0.4"/>
    <float name="diff_trans" value="0.8"/>
    <float name="eta" value="1.4"/>
    <float name="sheen" value="0.3"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
