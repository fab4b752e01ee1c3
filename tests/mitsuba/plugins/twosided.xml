<scene version="3.0.0">
  <bsdf type="twosided" id="subject">
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
    </bsdf>
    <bsdf type="roughconductor">
      <string name="material" value="Al"/>
      <float name="alpha" value="0.3"/>
    </bsdf>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
