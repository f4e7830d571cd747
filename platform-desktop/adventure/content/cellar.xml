<!-- It is painted as it would look in daylight, and the lights bring that out of the dark. -->
<room background="Cellar" litBackground="true" viewport="0,0,0,-30">
  <head>
    <definitions src="cast.xml"/>
    <dialogue src="cellar.yarn"/>
    <light intensity="24" color="#6878ff"/>
    <emissive colors="#c8f060 #fff0a0 #ffc040"/>
    <objectDefinition name="Cat" extends="Prop">
      <displayModel src="Cat" sheet="18x14">
        <animation name="idle" frames="0, 1, 0, 1, 2" times="700, 700, 700, 700, 160"/>
      </displayModel>
    </objectDefinition>
  </head>
  <body>
    <on event="enter" node="Cellar"/>
    <on item="any" node="NoUse"/>

    <!-- One indexed picture holds the floor and two hotspots. -->
    <walkbox mask="CellarMask" index="1"/>
    <hotspot name="Casks" mask="CellarMask" index="2" stand="138,144"><on verb="Look" node="LookAtCasks"/></hotspot>
    <hotspot name="Shelves" mask="CellarMask" index="3" stand="250,144"><on verb="Look" node="LookAtShelves"/></hotspot>
    <exit name="To the hall" points="16,48 56,48 56,132 16,132" to="hall" at="376,170" facing="left"/>

    <scaling method="y" top="130" topScale="1" bottom="204" bottomScale="1.25" topSpeedY="0.6" bottomSpeedY="0.8"/>
    <walkbehind src="Crates" x="152" y="138" baseline="180"/>

    <light x="36" y="120" z="50" size="64" intensity="45" color="#b090c0"/>
    <light id="glow" carried="true" z="16" size="96" decay="25" intensity="95" color="#ffc878" flicker="12" enabled="false"/>
    <object id="lamp" definition="Prop" carried="true" z="9" hidden="true"/>

    <character id="wren" definition="Visitor" x="40" y="146" orientation="0"/>
    <object name="Cat" definition="Cat" x="168" y="154" baseline="181" scaled="false" stand="138,182">
      <on verb="Stroke" node="StrokeCat"/>
      <on verb="Talk" node="TalkToCat"/>
      <on verb="Look" node="LookAtCat"/>
    </object>
    <object id="iron" name="Clapper" definition="Clapper" x="296" y="168" scale="0.8" hidden="true">
      <on verb="Take" node="TakeClapper"/>
      <on verb="Look" node="LookAtClapper"/>
    </object>
  </body>
</room>
