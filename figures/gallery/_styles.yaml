styles:
  blue: {fill: "#DCEBFB"}
  amber: {fill: "#FDE7C3"}
  green: {fill: "#D5F2E0"}
  violet: {fill: "#EAE0FA"}
  grey: {fill: "#ECEEF2"}
