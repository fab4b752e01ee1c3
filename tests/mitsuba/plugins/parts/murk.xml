<!-- All but the camera and the integrator. A speck of smoke makes the scenes with media share their kernels. -->
<scene version="3.0.0">
  <include filename="parts/specks.xml"/>
  <include filename="parts/lights.xml"/>
  <include filename="parts/wall.xml"/>
  <shape type="sphere">
    <point name="center" value="0, 0, -40"/>
    <float name="radius" value="0.01"/>
    <bsdf type="null"/>
    <medium type="heterogeneous" name="interior">
      <volume type="gridvolume" name="albedo"><string name="filename" value="parts/albedo.vol"/></volume>
    </medium>
  </shape>
</scene>
