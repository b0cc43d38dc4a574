lifegifCells({"id":"clock","rle":"#CXRLE Pos=0,0\nx = 8, y = 3, rule = WireWorld\n.CBA$C3.4C$.3C!\n","live":null});
