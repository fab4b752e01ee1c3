<scene version="3.0.0">
  <shape type="rectangle">
    <transform name="to_world"><scale value="4"/><translate value="0, 0, -1.5"/></transform>
    <bsdf type="diffuse">
      <texture name="reflectance" type="checkerboard">
        <rgb name="color0" value="0.7, 0.6, 0.5"/>
        <rgb name="color1" value="0.3, 0.4, 0.5"/>
        <transform name="to_uv"><scale value="2"/></transform>
      </texture>
    </bsdf>
  </shape>
</scene>
