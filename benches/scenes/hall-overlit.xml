<!-- The benchmark room under far too much light, of every kind that is drawn in its own way.
     Tests use it to check that every CPU, and every way of cutting the screen, gives one picture. -->
<scene softShadows="true" gridsize="16" levelsize="8" projection="pixel">
  <head>
    <definitions src="hall-art.xml"/>
    <materialDefinition name="Cobbles" type="tile"><diffuse>Stone</diffuse><bump>Stone</bump></materialDefinition>
    <light intensity="19" color="#c0c0ff"/>
  </head>
  <body>
    <camera id="main" x="175" y="155" z="0"/>
    <floor src="Cobbles" width="320" height="320"/>
    <wall src="Brick" y="96" size="240" height="56" direction="horizontal">
      <hole id="arch" u="128" v="0" width="32" height="40" open="true"/>
    </wall>
    <wall src="Brick" x="240" y="96" size="224" height="56" direction="vertical"/>
    <wall src="Brick" x="112" y="208" size="64" height="32" direction="vertical"/>
    <box x="144" y="144" sizex="16" sizey="16" sizez="48" src1="Crate" src2="Crate" src3="Crate" src4="Crate" src5="Crate"/>
    <box x="192" y="144" sizex="16" sizey="16" sizez="48" src1="Crate" src2="Crate" src3="Crate" src4="Crate" src5="Crate"/>
    <box x="144" y="208" sizex="16" sizey="16" sizez="48" src1="Crate" src2="Crate" src3="Crate" src4="Crate" src5="Crate"/>
    <box x="192" y="208" sizex="16" sizey="16" sizez="48" src1="Crate" src2="Crate" src3="Crate" src4="Crate" src5="Crate"/>
    <box x="96" y="128" sizex="16" sizey="16" sizez="16" src1="Crate" src2="Crate" src3="Crate" src4="Crate" src5="Crate"/>
    <box x="208" y="176" sizex="16" sizey="16" sizez="16" src1="Crate" src2="Crate" src3="Crate" src4="Crate" src5="Crate"/>
    <box x="176" y="48" sizex="32" sizey="32" sizez="24" src1="Crate" src2="Crate" src3="Crate" src4="Crate" src5="Crate"/>
    <character id="walker1" definition="Walker" x="130" y="170"/>
    <character id="walker2" definition="Walker" x="176" y="190"/>
    <character id="walker3" definition="Walker" x="100" y="190"/>
    <character id="walker4" definition="Walker" x="170" y="120"/>
    <character id="walker5" definition="Walker" x="220" y="230"/>
    <character id="walker6" definition="Walker" x="140" y="250"/>
    <character id="walker7" definition="Walker" x="120" y="70"/>
    <character id="walker8" definition="Walker" x="180" y="240"/>
    <light id="torch" bump="true" x="120" y="180" z="36" size="120" intensity="80" color="#ffc070"/>
    <light id="moon" x="222" y="120" z="44" size="100" intensity="80" color="#408cff"/>
    <light id="moss" x="140" y="60" z="30" size="100" intensity="75" color="#6cff6c"/>
    <light x="124" y="176" z="20" size="140" decay="50" intensity="100" color="#ff8020"/>
    <light x="128" y="184" z="24" size="140" decay="50" intensity="100" color="#ffa030"/>
    <light x="134" y="190" z="8" size="36" decay="20" intensity="100" color="#b060ff"/>
    <light x="126" y="196" z="8" size="30" intensity="100" color="#40ff80" bump="true"/>
    <light x="170" y="180" z="12" size="50" decay="100" intensity="90" color="#ff4040"/>
    <light x="182" y="170" z="4" size="14" intensity="100" color="#ffffff"/>
    <light x="186" y="196" z="10" size="44" decay="40" intensity="100" color="#4080ff"/>
    <character definition="Walker" x="150" y="186" z="14"/>
  </body>
</scene>
