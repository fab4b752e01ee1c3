<scene version="3.0.0">
  <bsdf type="roughconductor" id="subject">
    <string name="distribution" value="ggx"/>
    <texture name="alpha" type="bitmap">
      <string name="filename" value="parts/waves.png"/>
    </texture>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
