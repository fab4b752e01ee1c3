<scene version="3.0.0">
  <bsdf type="twosided" id="subject">
    <bsdf type="diffuse">
      <texture name="reflectance" type="checkerboard">
        <rgb name="color0" value="0.8, 0.2, 0.1"/>
        <rgb name="color1" value="0.1, 0.3, 0.8"/>
        <transform name="to_uv"><scale value="1.5, 1, 1"/><translate value="0.1, 0.2, 0"/></transform>
      </texture>
    </bsdf>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
