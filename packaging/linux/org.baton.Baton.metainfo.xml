<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.baton.Baton</id>
  <name>Baton</name>
  <summary>Take over a browser when its agent needs a person</summary>
  <summary xml:lang="de">Einen Browser übernehmen, wenn sein Agent einen Menschen braucht</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      When an automated browser or an AI agent meets a sign-in, a code or a CAPTCHA, it asks Baton. An operator
      works the live page with mouse and keyboard, and hands it back. The keychain keeps the login for the next run.
    </p>
    <p xml:lang="de">
      Trifft ein automatisierter Browser oder ein KI-Agent auf eine Anmeldung, einen Code oder ein CAPTCHA, fragt er
      Baton. Ein Mensch bedient die Seite live mit Maus und Tastatur und gibt sie zurück. Der Schlüsselbund bewahrt die
      Anmeldung für den nächsten Lauf.
    </p>
  </description>
  <launchable type="desktop-id">baton.desktop</launchable>
  <provides>
    <binary>baton</binary>
    <mediatype>x-scheme-handler/baton</mediatype>
  </provides>
  <requires>
    <display_length compare="ge">640</display_length>
  </requires>
  <content_rating type="oars-1.1"/>
</component>
