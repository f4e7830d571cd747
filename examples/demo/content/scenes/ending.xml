<!-- `coins` is how many there are in the whole game. -->
<room background="Sunset" coins="19" music="hearth">
  <head>
    <definitions src="../rooms.xml"/>
  </head>
  <body>
    <object definition="Maud" x="176" y="206"/>
    <object definition="Cat" x="212" y="207" animation="on"/>
  </body>
</room>
