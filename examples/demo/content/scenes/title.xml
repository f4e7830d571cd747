<!-- The hero and the torch are made here, and travel on. -->
<room background="Title" walkSpeed="70" music="wick">
  <on verb="Hint" node="TitleHints"/>
  <head>
    <definitions src="../rooms.xml"/>
  </head>
  <body>
    <walkbox points="14,203 238,203 238,209 14,209"/>
    <character id="hero" definition="HeroNear" x="44" y="207" orientation="45">
      <entity><child light="torch" z="24"/></entity>
    </character>
    <light id="torch" x="44" y="207" size="72" decay="35" intensity="95" color="#ffa030"/>
    <exit id="begin" points="226,196 240,196 240,216 226,216" to="jetty" at="92,198,16"/>
  </body>
</room>
