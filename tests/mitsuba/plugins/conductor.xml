<scene version="3.0.0">
  <bsdf type="conductor" id="subject">
    <string name="material" value="Au"/>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
