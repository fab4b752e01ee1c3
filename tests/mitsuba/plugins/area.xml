<scene version="3.0.0">
  <include filename="parts/unlit.xml"/>
  <emitter type="constant">
    <float name="radiance" value="0.1"/>
  </emitter>
  <shape type="sphere">
    <point name="center" value="0, 0, 1.2"/>
    <float name="radius" value="0.4"/>
    <emitter type="area">
      <rgb name="radiance" value="3, 2, 1"/>
    </emitter>
  </shape>
  <shape type="disk">
    <transform name="to_world"><lookat origin="-1, 2, 2" target="0, 0, 0" up="0, 1, 0"/></transform>
    <bsdf type="null"/>
    <emitter type="area">
      <rgb name="radiance" value="0.5, 1, 2"/>
    </emitter>
  </shape>
  <shape type="rectangle">
    <transform name="to_world"><scale value="0.5"/><translate value="1, -1, 1"/></transform>
    <bsdf type="diffuse">
      <rgb name="reflectance" value="0.1, 0.3, 0.8"/>
    </bsdf>
    <emitter type="area">
      <texture name="radiance" type="bitmap">
        <string name="filename" value="parts/colors.png"/>
      </texture>
    </emitter>
  </shape>
</scene>
