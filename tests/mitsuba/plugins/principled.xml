<scene version="3.0.0">
  <bsdf type="principled" id="subject">
    <rgb name="base_color" value="0.8, 0.2, 0.1"/>
    <float name="roughness" value="0.4"/>
    <float name="metallic" value="0.3"/>
    <float name="specular" value="0.7"/>
    <float name="spec_tint" value="0.4"/>
    <float name="anisotropic" value="0.5"/>
    <float name="sheen" value="0.6"/>
    <float name="sheen_tint" value="0.3"/>
    <float name="flatness" value="0.4"/>
    <float name="clearcoat" value="0.8"/>
    <float name="clearcoat_gloss" value="0.3"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
