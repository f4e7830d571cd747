<!-- Four screens wide. The ground, the scenery, the fires and the exit are in the Tiled map. -->
<scene gridsize="8" levelsize="8" projection="pixel" title="The Sea Wall" music="deep">
  <on event="enter" node="DouseTorch"/>
  <on verb="Hint" node="SeawallHints"/>
  <head>
    <definitions src="../kit.xml"/>
    <light intensity="58" color="#8094f8" horizontal="92" vertical="68"/>
  </head>
  <body>
    <!-- The hero who comes through the door takes this one's place. -->
    <character id="hero" definition="Hero" x="304" y="396" z="16" orientation="90"/>
    <camera follow="hero" deadZone="40x28" elasticity="6"/>
    <floor src="Sea" x="64" y="0" width="1280" height="704" receiveLights="false" castShadows="false"/>
    <tilemap src="../maps/seawall.tmx" x="224" y="288"/>

    <platform id="lift" definition="Lift" x="881" y="432" z="48" speed="30" wait="100">
      <point z="108"/>
    </platform>

    <character id="guard" definition="Guard" x="532" y="496" z="16" orientation="0">
      <entity wits="32" pause="180">
        <patrol x="608" y="496" z="16"/>
        <patrol x="532" y="496" z="16"/>
      </entity>
    </character>
    <light id="lantern" x="0" y="0" z="0" size="60" decay="36" intensity="80" color="#ffa038"/>
    <character id="watchman" definition="Watchman" x="800" y="376" z="48" orientation="180">
      <entity wits="20" pause="100">
        <child light="lantern" x="2" z="18"/>
        <patrol x="700" y="376" z="48"/>
        <patrol x="828" y="376" z="48"/>
      </entity>
    </character>

    <particles type="rain" follow="hero" x="-110" y="-110" z="100" width="220" depth="220" rate="170" colors="#d0dcec"/>
  </body>
</scene>
