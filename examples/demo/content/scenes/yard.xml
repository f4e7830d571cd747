<!-- Teaches hiding: keep to the dark or behind their backs, and douse a fire. -->
<scene gridsize="8" levelsize="8" projection="pixel" title="The Gate Yard" music="prowl">
  <on event="enter" node="DouseTorch"/>
  <on verb="Hint" node="YardHints"/>
  <head>
    <definitions src="../kit.xml"/>
    <light intensity="48" color="#7888ff" horizontal="92" vertical="70"/>
  </head>
  <body>
    <camera x="72" y="80" z="30"/>
    <wall src="Ivy" y="8" z="16" size="144" height="48" castShadows="false"/>
    <wall src="Ivy" x="144" y="8" z="16" size="144" height="48" direction="vertical" castShadows="false">
      <hole src="Portal" u="64" v="0" width="40" height="48"/>
      <hole id="gate" src="Grate" u="72" v="0" width="24" height="32"/>
    </wall>
    <floor src="Coping" z="64" width="152" height="8" receiveLights="false" castShadows="false"/>
    <floor src="Coping" x="144" y="8" z="64" width="8" height="144" receiveLights="false" castShadows="false"/>
    <wall src="Rock" size="152" height="16" direction="vertical" receiveLights="false" castShadows="false"/>
    <wall src="Rock" y="152" size="152" height="16" receiveLights="false" castShadows="false"/>
    <floor src="Grass" x="0" y="0" z="16" width="152" height="40" castShadows="false"/>
    <floor src="Cobbles" x="0" y="40" z="16" width="152" height="112" castShadows="false"/>
    <object definition="Bush" x="14" y="20" z="16"/>
    <object definition="Tree" x="30" y="18" z="16"/>
    <object definition="Bush" x="84" y="16" z="16"/>
    <object definition="Barrel" x="134" y="142" z="16"/>
    <object definition="Banner" x="104" y="9" z="24"/>
    <object definition="Crate" x="76" y="100" z="16"/>
    <object definition="Stump" x="8" y="112" z="16" id="stool" castShadows="false"/>
    <object id="lever" definition="Lever" x="60" y="20" z="16">
      <on verb="Use" node="GateLever"/>
    </object>
    <exit points="141,80 152,80 152,104 141,104" to="cellar" at="14,48,16"/>
    <object definition="Coin" x="132" y="20" z="16"/>
    <object definition="Coin" x="76" y="100" z="34"/>
    <light id="yardFire" x="52" y="78" z="40" size="62" decay="30" intensity="90" color="#ff9828"/>
    <object id="yardFireBowl" definition="Brazier" x="52" y="78" z="16" animation="on">
      <on verb="Use" node="YardBrazier"/>
    </object>
    <character id="guard" definition="Guard" x="22" y="64" z="16" orientation="270">
      <entity wits="36">
        <patrol x="22" y="36" z="16"/>
        <patrol x="96" y="36" z="16"/>
        <patrol x="22" y="36" z="16"/>
        <patrol x="22" y="84" z="16"/>
      </entity>
    </character>
    <light id="gateFire" x="122" y="116" z="40" size="64" decay="30" intensity="90" color="#ff9828"/>
    <object id="gateFireBowl" definition="Brazier" x="122" y="116" z="16" animation="on">
      <on verb="Use" node="GateBrazier"/>
    </object>
    <character id="sentry" definition="Guard" x="126" y="52" z="16" orientation="270">
      <entity wits="36" post="270" sweep="-180" pause="210"/>
    </character>

    <!-- These two corners are off the screen. -->
    <box src="invisible" x="0" y="8" z="16" sizex="16" sizey="16" sizez="96"/>
    <box src="invisible" x="128" y="136" z="16" sizex="16" sizey="16" sizez="96"/>
  </body>
</scene>
