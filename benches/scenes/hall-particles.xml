<!-- The benchmark room with 100 particles in view on average: 25 of each type, three of the types lit. -->
<scene gridsize="16" levelsize="8" projection="pixel">
  <head>
    <definitions src="hall-art.xml"/>
    <light intensity="19" color="#c0c0ff"/>
  </head>
  <body>
    <camera id="main" x="175" y="155" z="0"/>
    <floor src="Stone" width="320" height="320"/>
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
    <light id="torch" x="120" y="180" z="36" size="120" intensity="80" color="#ffc070"/>
    <light id="moon" x="222" y="120" z="44" size="100" intensity="80" color="#408cff"/>
    <light id="moss" x="140" y="60" z="30" size="100" intensity="75" color="#6cff6c"/>
    <particles type="sparks" x="150" y="180" z="24" rate="48"/>
    <particles type="smoke" x="120" y="165" z="4" width="16" depth="16" rate="12.8"/>
    <particles type="dust" x="130" y="110" z="8" width="90" depth="90" height="40" rate="10.7"/>
    <particles type="rain" x="130" y="110" z="76" width="90" depth="90" rate="73"/>
  </body>
</scene>
