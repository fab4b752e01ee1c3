<scene version="3.0.0">
  <emitter type="constant">
    <rgb name="radiance" value="0.3, 0.35, 0.4"/>
  </emitter>
  <shape type="rectangle">
    <transform name="to_world"><scale value="2"/><lookat origin="3, 5, 5" target="0, 0, 0" up="0, 1, 0"/></transform>
    <emitter type="area">
      <rgb name="radiance" value="5, 4.5, 4"/>
    </emitter>
  </shape>
</scene>
