<!-- Too small and faint to be seen. With them the scenes need the same features, and so share their kernels. -->
<scene version="3.0.0">
  <shape type="sphere">
    <transform name="to_world"><scale value="0.001"/><translate value="0.0, 0, -1.6"/></transform>
    <bsdf type="blendbsdf">
      <float name="weight" value="0.5"/>
      <bsdf type="principled"/>
      <bsdf type="roughconductor"/>
    </bsdf>
  </shape>
  <shape type="disk">
    <transform name="to_world"><scale value="0.001"/><translate value="0.01, 0, -1.6"/></transform>
    <emitter type="area">
      <float name="radiance" value="1e-06"/>
      <float name="sampling_weight" value="1e-06"/>
    </emitter>
  </shape>
  <shape type="cylinder">
    <transform name="to_world"><scale value="0.001"/><translate value="0.02, 0, -1.6"/></transform>
    <bsdf type="mask">
      <bsdf type="diffuse"/>
    </bsdf>
  </shape>
  <emitter type="projector">
    <float name="irradiance" value="1e-09"/>
    <transform name="to_world"><lookat origin="0, 0, -1.6" target="0, 0, -2" up="0, 1, 0"/></transform>
    <float name="sampling_weight" value="1e-06"/>
  </emitter>
</scene>
