// Invented data with the usual troubles: two separators, leading zeros, and keys typed in other cases.
const ORDERS = `order,email,item,amount
1041,ana.silva@example.com,Desk lamp,39.90
1042,Kenji.Mori@example.com,Bookcase,129.00
1043,lea.weber@example.org,Armchair,349.50
1044,ana.silva@example.com,Wool rug,89.00
1045,omar.haddad@example.net,Side table,64.25
1046,priya.nair@example.com,Floor lamp,74.00
1047,guest@example.com,Cushion,18.50
1048,LEA.WEBER@example.org,Footstool,55.00
1049,tomas.novak@example.net,Wall clock,27.80
1050,priya.nair@example.com,Mirror,112.40
1051,omar.haddad@example.net,Coat rack,45.00
1052,zoe.martin@example.org,Planter,22.10
`;

const CUSTOMERS = `email;name;city;postcode
ana.silva@example.com;Ana Silva;Porto;4000-123
kenji.mori@example.com;Kenji Mori;Sapporo;060-0001
lea.weber@example.org;Léa Weber;Dresden;01067
omar.haddad@example.net;Omar Haddad;Nice;06000
priya.nair@example.com;Priya Nair;Kochi;682001
sam.okafor@example.com;Sam Okafor;Boston;02108
tomas.novak@example.net;Tomáš Novák;Brno;602 00
zoe.martin@example.org;Zoé Martin;Laon;02000
`;

export const exampleFiles = () => [
  new File([ORDERS], "orders.csv"),
  new File([CUSTOMERS], "customers.csv"),
];
