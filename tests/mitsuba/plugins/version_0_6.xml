<scene version="0.6.0">
  <integrator type="path">
    <integer name="maxDepth" value="4"/>
  </integrator>
  <sensor type="perspective">
    <float name="fov" value="36"/>
    <string name="fovAxis" value="smaller"/>
    <transform name="toWorld"><lookat origin="0, 0.5, 6" target="0, 0, 0" up="0, 1, 0"/></transform>
    <film type="hdrfilm">
      <integer name="width" value="24"/>
      <integer name="height" value="24"/>
      <rfilter type="box"/>
    </film>
  </sensor>
  <bsdf type="roughplastic" id="subject">
    <float name="intIOR" value="1.7"/>
    <texture name="diffuseReflectance" type="bitmap">
      <string name="filename" value="parts/colors.png"/>
      <string name="filterType" value="nearest"/>
      <float name="uscale" value="2"/>
      <float name="vscale" value="0.5"/>
    </texture>
  </bsdf>
  <include filename="parts/specks.xml"/>
  <include filename="parts/lights.xml"/>
  <include filename="parts/wall.xml"/>
  <include filename="parts/subjects.xml"/>
</scene>
