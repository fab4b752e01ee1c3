<!-- Coloured extinction gives "volpath" fireflies. -->
<scene version="3.0.0">
  <integrator type="volpathmis"/>
  <shape type="sphere">
    <point name="center" value="-0.95, 0.95, 0"/>
    <float name="radius" value="0.85"/>
    <bsdf type="null"/>
    <medium type="homogeneous" name="interior">
      <rgb name="sigma_t" value="0.1, 0.4, 1"/>
      <rgb name="albedo" value="0.95, 0.7, 0.9"/>
      <float name="scale" value="5"/>
      <phase type="hg"><float name="g" value="0.7"/></phase>
    </medium>
  </shape>
  <shape type="sphere">
    <point name="center" value="0.95, 0.95, 0"/>
    <float name="radius" value="0.85"/>
    <bsdf type="null"/>
    <medium type="homogeneous" name="interior">
      <rgb name="sigma_t" value="1"/>
      <rgb name="albedo" value="0.9"/>
      <float name="scale" value="3"/>
      <phase type="hg"><float name="g" value="-0.6"/></phase>
    </medium>
  </shape>
  <shape type="sphere">
    <point name="center" value="-0.95, -0.95, 0"/>
    <float name="radius" value="0.85"/>
    <bsdf type="dielectric"/>
    <medium type="homogeneous" name="interior">
      <rgb name="sigma_t" value="0.25, 0.5, 1"/>
      <rgb name="albedo" value="0.9, 0.8, 0.95"/>
      <float name="scale" value="4"/>
    </medium>
  </shape>
  <shape type="sphere">
    <point name="center" value="0.95, -0.95, 0"/>
    <float name="radius" value="0.85"/>
    <bsdf type="roughdielectric"/>
    <medium type="homogeneous" name="interior">
      <rgb name="sigma_t" value="1"/>
      <rgb name="albedo" value="0.9, 0.6, 0.3"/>
      <float name="scale" value="2"/>
    </medium>
  </shape>
  <include filename="parts/camera.xml"/>
  <include filename="parts/murk.xml"/>
</scene>
