<scene version="3.0.0">
  <!-- Both are seen from behind. -->
  <include filename="parts/integrator.xml"/>
  <include filename="parts/camera.xml"/>
  <include filename="parts/lights.xml"/>
  <shape type="rectangle">
    <transform name="to_world">
      <scale x="0.7" y="1.4"/>
      <rotate y="1" angle="180"/>
      <translate x="-0.7"/>
    </transform>
    <bsdf type="twosided">
      <bsdf type="bumpmap">
        <float name="scale" value="0.15"/>
        <texture type="bitmap">
          <string name="filename" value="parts/waves.png"/>
          <boolean name="raw" value="true"/>
        </texture>
        <bsdf type="diffuse"/>
      </bsdf>
    </bsdf>
  </shape>
  <shape type="rectangle">
    <transform name="to_world">
      <scale x="0.7" y="-1.4" z="-1"/>
      <translate x="0.7"/>
    </transform>
    <bsdf type="twosided">
      <bsdf type="normalmap">
        <texture name="normalmap" type="bitmap">
          <string name="filename" value="parts/normals.png"/>
          <boolean name="raw" value="true"/>
        </texture>
        <bsdf type="diffuse"/>
      </bsdf>
    </bsdf>
  </shape>
</scene>
