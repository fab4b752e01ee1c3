<scene version="3.0.0">
  <integrator type="volpath"/>
  <shape type="cube">
    <transform name="to_world"><scale value="0.7"/><rotate y="1" angle="30"/><translate value="-0.9, 0.8, 0"/></transform>
    <bsdf type="null"/>
    <medium type="heterogeneous" name="interior">
      <float name="scale" value="3"/>
      <volume type="gridvolume" name="sigma_t">
        <string name="filename" value="parts/density.vol"/>
        <transform name="to_world"><translate value="-0.5"/><scale value="2"/><scale value="0.7"/><rotate y="1" angle="30"/><translate value="-0.9, 0.8, 0"/></transform>
      </volume>
      <volume type="gridvolume" name="albedo">
        <string name="filename" value="parts/albedo.vol"/>
        <transform name="to_world"><translate value="-0.5"/><scale value="2"/><scale value="0.7"/><rotate y="1" angle="30"/><translate value="-0.9, 0.8, 0"/></transform>
      </volume>
    </medium>
  </shape>
  <shape type="cube">
    <transform name="to_world"><scale value="0.8"/><translate value="0.9, -0.8, 0"/></transform>
    <bsdf type="null"/>
    <medium type="heterogeneous" name="interior">
      <float name="scale" value="3"/>
      <volume type="gridvolume" name="sigma_t">
        <string name="filename" value="parts/density.vol"/>
        <string name="filter_type" value="nearest"/>
        <transform name="to_world"><translate value="-0.5"/><scale value="2"/><scale value="0.8"/><translate value="0.9, -0.8, 0"/></transform>
      </volume>
    </medium>
  </shape>
  <include filename="parts/camera.xml"/>
  <include filename="parts/murk.xml"/>
</scene>
