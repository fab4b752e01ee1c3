<scene version="3.0.0">
  <include filename="parts/unlit.xml"/>
  <emitter type="constant">
    <float name="radiance" value="0.1"/>
  </emitter>
  <emitter type="directional">
    <vector name="direction" value="-1, -1, -2"/>
    <rgb name="irradiance" value="3, 2, 1"/>
  </emitter>
  <emitter type="directional">
    <rgb name="irradiance" value="0.5, 1, 2"/>
    <transform name="to_world"><lookat origin="-1, 0, 2" target="0, 0, 0" up="0, 1, 0"/></transform>
  </emitter>
</scene>
