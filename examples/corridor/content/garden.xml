<scene gridsize="16" levelsize="8" projection="pixel">
  <head>
    <definitions src="cast.xml"/>
    <light intensity="60" color="#d0e0ff"/>
    <materialDefinition name="Lawn" type="tile" diffuse="Lawn"/>
    <materialDefinition name="Ashlar" type="tile" diffuse="Ashlar"/>
  </head>
  <body>
    <floor src="Lawn" width="112" height="112"/>
    <wall src="Ashlar" size="112" height="72">
      <hole u="32" v="0" width="32" height="56" open="true"/>
    </wall>
    <wall src="Ashlar" x="112" size="112" height="24" direction="vertical"/>
    <wall src="invisible" y="112" size="112" height="72"/>
    <wall src="invisible" size="112" height="72" direction="vertical"/>
    <box src="Ashlar" x="64" y="64" sizex="16" sizey="16" sizez="24"/>
    <light x="-2000" y="5000" z="6000" intensity="45" color="#fff0c0"/>
    <exit name="To the hall" points="32,-40 96,-40 64,10 32,10" stand="48,8" to="hall" at="105,125"/>
  </body>
</scene>
