<scene version="3.0.0">
  <bsdf type="mask" id="subject">
    <texture name="opacity" type="bitmap">
      <string name="filename" value="parts/colors.png"/>
    </texture>
    <bsdf type="twosided">
      <bsdf type="diffuse">
        <rgb name="reflectance" value="0.8, 0.2, 0.1"/>
      </bsdf>
    </bsdf>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
