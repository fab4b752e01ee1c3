<scene version="3.0.0">
  <bsdf type="twosided" id="subject">
    <bsdf type="diffuse">
      <texture name="reflectance" type="bitmap">
        <string name="filename" value="parts/colors.png"/>
        <transform name="to_uv">
          <scale value="1.5, 0.8, 1"/>
          <rotate z="1" angle="20"/>
          <translate value="0.2, 0.1, 0"/>
        </transform>
      </texture>
    </bsdf>
  </bsdf>
  <include filename="parts/studio.xml"/>
</scene>
