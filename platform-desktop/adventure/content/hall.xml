<!-- The picture is a sheet of four frames, in which the torches burn. The viewport leaves 30 rows for the inventory. -->
<room background="Hall" sheet="400x240" ms="130" viewport="0,0,0,-30">
  <head>
    <definitions src="cast.xml"/>
    <dialogue src="hall.yarn"/>
    <sound name="chain" tempo="480" wave="noise" decay="70" volume="35" repeat="4">C4 G3</sound>
    <objectDefinition name="Gate" extends="Prop" receiveLights="false">
      <displayModel src="Gate" sheet="60x58">
        <animation name="shut" frames="0"/>
        <animation name="rise" frames="0-5" ms="160" loop="false"/>
      </displayModel>
    </objectDefinition>
    <objectDefinition name="Lever" extends="Prop">
      <displayModel src="Lever" sheet="22x26">
        <animation name="up" frames="0"/>
        <animation name="pull" frames="0-2" ms="140" loop="false"/>
      </displayModel>
    </objectDefinition>
  </head>
  <body>
    <on event="enter" node="Arrival"/>
    <on event="unreachable" node="OutOfReach"/>
    <on item="any" node="NoUse"/>

    <walkbox points="8,163 64,163 94,119 116,119 146,163 368,163 371,154 389,154 392,163 392,236 8,236"/>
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
    <walkbehind src="Railing" x="200" y="75" baseline="95"/>

    <tint points="80,110 130,110 130,138 80,138" color="#e0a090" intensity="80" blend="22"/>
    <light x="36" y="170" size="60" intensity="25" color="#ff9040" flicker="40"/>

    <hotspot name="Portrait" points="200,116 228,116 228,148 200,148" stand="218,168">
      <on verb="Look" node="LookAtPortrait"/>
    </hotspot>
    <hotspot name="Torch" points="29,92 43,92 43,122 29,122" stand="36,166">
      <on verb="Look" node="LookAtTorch"/>
      <on item="unlit" node="LightLantern"/>
      <on item="candle" node="LightCandle"/>
    </hotspot>
    <hotspot name="Torch" points="165,110 179,110 179,140 165,140" stand="166,166">
      <on verb="Look" node="LookAtTorch"/>
      <on item="unlit" node="LightLantern"/>
      <on item="candle" node="LightCandle"/>
    </hotspot>
    <hotspot name="Torch" points="345,112 359,112 359,142 345,142" stand="346,166">
      <on verb="Look" node="LookAtTorch"/>
      <on item="unlit" node="LightLantern"/>
      <on item="candle" node="LightCandle"/>
    </hotspot>
    <exit name="To the terrace" points="92,96 118,96 118,122 92,122" to="terrace" at="44,166" facing="right"/>
    <exit name="To the cellar" points="367,114 393,114 393,158 367,158" to="cellar" at="40,146" facing="right"/>
    <hotspot id="grille" name="Gate" points="76,84 134,84 134,140 76,140" stand="105,148">
      <on verb="Look" node="LookAtGate"/>
    </hotspot>

    <character id="wren" definition="Visitor" x="30" y="204" orientation="0"/>
    <character id="anselm" name="Brother Anselm" definition="Monk" x="140" y="186" orientation="180">
      <on verb="Talk" node="Anselm"/>
      <on verb="Look" node="LookAtAnselm"/>
      <on item="clapper" node="ShowClapper"/>
    </character>
    <object id="bars" definition="Gate" x="105" y="140" scaled="false"/>
    <object id="lever" name="Lever" definition="Lever" x="378" y="76" scaled="false" stand="364,88">
      <on verb="Pull" node="PullLever"/>
      <on verb="Look" node="LookAtLever"/>
    </object>
    <!-- It stands on a post, whose foot is at its baseline. -->
    <object id="stub" name="Candle" definition="Candle" x="243" y="133" baseline="162" scale="0.7" scaled="false" stand="240,168">
      <on verb="Take" node="TakeCandle"/>
      <on verb="Look" node="LookAtCandle"/>
    </object>
  </body>
</room>
