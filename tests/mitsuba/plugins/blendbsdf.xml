<scene version="3.0.0">
  <bsdf type="twosided" id="subject">
    <bsdf type="blendbsdf">
      <texture name="weight" type="bitmap">
        <string name="filename" value="parts/waves.png"/>
        <boolean name="raw" value="true"/>
      </texture>
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
      </bsdf>
      <bsdf type="blendbsdf">
        <float name="weight" value="0.3"/>
        <bsdf type="diffuse">
          <rgb name="reflectance" value="0.1, 0.3, 0.8"/>
        </bsdf>
        <bsdf type="roughconductor">
          <float name="alpha" value="0.3"/>
        </bsdf>
      </bsdf>
    </bsdf>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
