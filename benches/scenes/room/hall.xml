<room background="Hall">
  <head>
    <definitions src="cast.xml"/>
  </head>
  <body>
    <walkbox points="8,163 64,163 94,119 116,119 146,163 392,163 392,236 8,236"/>
    <walkbox points="260,96 300,96 308,163 252,163"/>
    <walkbox points="206,85,0.58 394,85,0.58 394,94,0.62 302,94,0.62 302,96,0.62 258,96,0.62 258,94,0.62 206,94,0.62"/>
    <obstacle points="170,198 210,198 212,208 202,214 178,214 168,208"/>
    <obstacle id="gate" points="60,136 150,136 150,143 60,143"/>

    <!-- The hall's floor is flat, so two lines do. Each later scaling lies over this one. -->
    <scaling method="y" top="160" topScale="0.8" bottom="236" bottomScale="1.2"
             topSpeedY="0.55" bottomSpeedY="0.85"/>
    <!-- The corridor goes far away in few pixels, so one walks up the screen slowly. -->
    <scaling method="pivots" points="60,110 150,110 150,160 60,160" blend="3" depth="48">
      <pivot y="118" scale="0.26"/>
      <pivot y="130" scale="0.44"/>
      <pivot y="144" scale="0.63"/>
      <pivot y="160" scale="0.8"/>
    </scaling>
    <!-- The gallery has a scale at each corner of its walkbox. -->
    <scaling method="walkbox"/>
    <!-- The stairs are at the same y as the corridor, and hardly go away at all. -->
    <scaling method="map" src="StairScale" min="0.62" max="0.8" minSpeedY="0.4" maxSpeedY="0.5"/>

    <walkbehind points="180,0 200,0 200,193 205,198 205,210 175,210 175,198 180,193" baseline="206"/>
    <walkbehind src="Railing" baseline="95"/>

    <tint points="80,110 130,110 130,138 80,138" color="#90a0e0" intensity="80" blend="22"/>
    <light x="36" y="170" size="60" intensity="25" color="#ff9040" flicker="40"/>

    <hotspot id="portrait" name="Portrait" points="200,116 228,116 228,148 200,148" stand="218,168"
             remark="The founder. He looks as if he has lost his keys."/>
    <hotspot id="lever" name="Lever" points="366,52 386,52 386,76 366,76" stand="364,88"
             remark="Something rattled downstairs."/>
    <exit name="To the garden" points="92,96 118,96 118,122 92,122" to="garden" at="48,24"/>

    <character id="hero" definition="Visitor" x="150" y="200" orientation="90"/>
    <character definition="Monk" x="108" y="128" orientation="90"/>
    <character definition="Monk" x="262" y="132" orientation="0"/>
    <character definition="Monk" x="226" y="90" orientation="90"/>
    <object id="bars" definition="Gate" x="105" y="140" scaled="false"/>
  </body>
</room>
