<TextureAtlas imagePath="p.png"><sprite n="a" x="0" y="0" w="4" h="4" r="y"><vertices>0 0 4 0 0 4</vertices><triangles>0 1 2</triangles></sprite></TextureAtlas>
