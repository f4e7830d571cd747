<!-- Every feature of the renderer in one view, so that one hash covers them all on each CPU. -->
<scene gridsize="16" levelsize="8" projection="pixel" softShadows="true">
  <head>
    <definitions src="hall-art.xml"/>
    <materialDefinition name="Flagstone" type="tile"><diffuse>Stone</diffuse><bump>Stone</bump></materialDefinition>
    <light intensity="24" color="#b0b8ff" horizontal="80" vertical="60"/>
    <emissive colors="#ff7466 #c9424a"/>
    <cycle colors="#4f6fc4 #7ea4f2 #b4d2ff" ms="100"/>
  </head>
  <body>
    <camera id="main" x="120" y="104" z="0"/>
    <floor id="yard" src="Stone" width="240" height="128"/>
    <floor id="terrace" src="Flagstone" y="128" width="240" height="112"/>
    <wall id="north" src="Brick" y="48" size="192" height="56" direction="horizontal" swap="Crate">
      <hole id="door" u="96" v="0" width="32" height="40" src="Crate" open="true"/>
    </wall>
    <wall id="east" src="Brick" x="192" y="48" size="160" height="56" direction="vertical"/>
    <box id="pillar" x="128" y="96" sizex="16" sizey="16" sizez="48" src="Crate"/>
    <box id="step" x="48" y="80" sizex="32" sizey="32" sizez="16" src="Crate"/>
    <character id="hidden" definition="Walker" x="156" y="82" seeThrough="true"/>
    <character id="outline" definition="Walker" x="70" y="160" shadows="silhouette"/>
    <character id="blob" definition="Walker" x="130" y="190" shadows="blob"/>
    <character id="jumper" definition="Walker" x="160" y="140" z="18"/>
    <character id="giant" definition="Walker" x="36" y="130" scale="1.5"/>
    <character id="child" definition="Walker" x="64" y="96" z="16" scale="0.7"/>
    <object id="ghost" definition="Walker" x="176" y="180" unlit="true" castShadows="false"/>
    <object id="guard" definition="Walker" x="148" y="88"/>
    <light id="torch" x="100" y="140" z="44" size="120" intensity="70" color="#ffc070" flicker="20" bump="true"/>
    <light id="spot" x="170" y="72" z="20" size="36" intensity="60" decay="100" color="#ff4060"/>
    <light id="moss" x="110" y="16" z="24" size="100" intensity="70" color="#6cff6c"/>
    <light id="lantern" x="60" y="64" z="40" size="64" intensity="50" decay="40" color="#40c0ff"/>
    <light id="moon" x="-2000" y="900" z="3000" intensity="14" color="#8090ff"/>
  </body>
</scene>
