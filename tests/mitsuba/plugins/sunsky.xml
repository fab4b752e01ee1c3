<scene version="3.0.0">
  <include filename="parts/unlit.xml"/>
  <emitter type="sunsky">
    <float name="latitude" value="48"/>
    <float name="longitude" value="11"/>
    <float name="timezone" value="2"/>
    <integer name="year" value="2021"/>
    <integer name="month" value="5"/>
    <integer name="day" value="20"/>
    <float name="hour" value="15"/>
    <float name="turbidity" value="4"/>
    <transform name="to_world"><rotate x="1" angle="-90"/><rotate y="1" angle="-160"/></transform>
  </emitter>
</scene>
