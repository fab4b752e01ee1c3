<scene version="3.0.0">
  <bsdf type="twosided" id="subject">
    <bsdf type="diffuse">
      <texture name="reflectance" type="bitmap">
        <string name="filename" value="parts/colors.png"/>
        <string name="wrap_mode" value="clamp"/>
        <transform name="to_uv"><scale value="2"/><translate value="-0.5, -0.5, 0"/></transform>
      </texture>
    </bsdf>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
