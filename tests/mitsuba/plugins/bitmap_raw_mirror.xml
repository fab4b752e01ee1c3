<scene version="3.0.0">
  <bsdf type="twosided" id="subject">
    <bsdf type="diffuse">
      <texture name="reflectance" type="bitmap">
        <string name="filename" value="parts/colors.png"/>
        <boolean name="raw" value="true"/>
        <string name="filter_type" value="nearest"/>
        <string name="wrap_mode" value="mirror"/>
        <transform name="to_uv"><scale value="2"/></transform>
      </texture>
    </bsdf>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
