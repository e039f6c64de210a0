<?xml version="1.0"?>
<!-- An XSLT 1.0 report on a catalogue: totals by genre, then every author's books. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8"/>
  <xsl:key name="by-author" match="book" use="@author"/>
  <xsl:key name="by-genre" match="book" use="@genre"/>

  <xsl:template match="/catalogue">
    <html>
      <body>
        <table>
          <xsl:for-each select="book[generate-id() = generate-id(key('by-genre', @genre)[1])]">
            <xsl:sort select="@genre"/>
            <xsl:variable name="books" select="key('by-genre', @genre)"/>
            <tr>
              <td><xsl:value-of select="@genre"/></td>
              <td><xsl:value-of select="count($books[starts-with(published, '2022')])"/></td>
              <td><xsl:value-of select="format-number(sum($books/price), '#,##0.00')"/></td>
            </tr>
          </xsl:for-each>
        </table>
        <xsl:apply-templates select="author"><xsl:sort select="."/></xsl:apply-templates>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="author">
    <h2 id="{@id}"><xsl:number value="position()" format="I. "/><xsl:value-of select="."/></h2>
    <ul>
      <xsl:apply-templates select="key('by-author', @id)">
        <xsl:sort select="price" data-type="number" order="descending"/>
      </xsl:apply-templates>
    </ul>
  </xsl:template>

  <xsl:template match="book">
    <li class="{@genre}">
      <xsl:value-of select="concat(title, ' (', translate(published, '-', '/'), ')')"/>
      <xsl:if test="price &gt; 40"><p><xsl:apply-templates select="blurb"/></p></xsl:if>
    </li>
  </xsl:template>

  <xsl:template match="term"><a href="#{.}"><xsl:apply-templates/></a></xsl:template>
</xsl:stylesheet>
